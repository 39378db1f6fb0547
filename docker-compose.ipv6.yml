# Lets the gateway see each IPv6 player's own address, so that they don't share one's limits:
#
#   docker compose -f docker-compose.yml -f docker-compose.ipv6.yml up -d --wait
#
# It needs a host with IPv6, and Docker Engine 27 or later (or an older one with `ip6tables` on).
# Without it, Docker relays IPv6 connections to the gateway from an IPv4 address of its own.
services:
  gateway:
    environment:
      GATEWAY_ADDRESS: "::"
    networks: [public]

networks:
  public:
    enable_ipv6: true
    ipam:
      config:
        - subnet: ${CARDHALL_IPV6_SUBNET:-fd6b:2c91:e7a4::/64}
