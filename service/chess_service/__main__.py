from chess_service.cli import main

main()
