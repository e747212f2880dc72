from django.apps import AppConfig
from django.contrib.admin import apps as admin_apps


class ProjectConfig(AppConfig):
    name = "reldens_admin"


class SiteConfig(admin_apps.AdminConfig):
    default_site = "reldens_admin.site.ReldensSite"
