"""Starts the program."""
from game.app import App

if __name__ == "__main__":
    App().run()
