from nomicbot.cli import main

main(prog_name="nomicbot")
