from django.apps import AppConfig


class WorkspaceConfig(AppConfig):
    name = "reldens_admin.workspace"

    def ready(self) -> None:
        from reldens_admin.workspace import recording

        recording.connect()
