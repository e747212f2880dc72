from django.apps import AppConfig


class WorkspaceConfig(AppConfig):
    name = "reldens_admin.workspace"

    def ready(self) -> None:
        from reldens_admin.workspace import recording, system_checks  # noqa: F401

        recording.connect()
