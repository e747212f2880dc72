from skills.admin import classes

__all__ = ["classes"]
