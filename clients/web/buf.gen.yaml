version: v2
clean: true
inputs:
  - directory: ../../protos
    exclude_paths:
      - ../../protos/cardhall/v1/admin.proto
      - ../../protos/cardhall/v1/internal.proto
plugins:
  - local: protoc-gen-es
    out: src/generated
    opt: target=ts
