def install_demo() -> None:
    """Fill an empty workspace with the demo game."""
