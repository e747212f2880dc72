"""A short way to reach a setting."""

from config.models import Config


def setting(name):
    scope, _, path = name.partition("/")
    return Config.objects.filter(scope=scope, path=path).first()
