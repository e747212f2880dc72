from django.apps import AppConfig


class SyncConfig(AppConfig):
    name = "reldens_admin.sync"

    def ready(self) -> None:
        # The baseline's models are made from the others, so those must have loaded.
        from reldens_admin.sync import baseline

        baseline.twins()
