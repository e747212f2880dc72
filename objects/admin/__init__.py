from objects.admin import lookups, objects, parts

__all__ = ["lookups", "objects", "parts"]
