from django.apps import AppConfig
from django.contrib.admin import apps as admin_apps


class ProjectConfig(AppConfig):
    name = "reldens_admin"


class SiteConfig(admin_apps.AdminConfig):
    default_site = "reldens_admin.site.ReldensSite"

    def ready(self) -> None:
        from django.contrib.admin import site

        from reldens_admin.panel.admin import register_remaining_tables

        super().ready()
        register_remaining_tables(site)
