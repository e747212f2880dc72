from skills.admin import classes, skills

__all__ = ["classes", "skills"]
