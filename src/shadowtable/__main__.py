from shadowtable.cli import main

main()
