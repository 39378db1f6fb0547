from cardhall_cli.main import main

main()
