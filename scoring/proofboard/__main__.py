from proofboard.cli import main

main()
