from django.apps import AppConfig


class ApiConfig(AppConfig):
    name = "reldens_admin.api"

    def ready(self) -> None:
        from reldens_admin.api import receivers  # noqa: F401
