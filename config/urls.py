from django.urls import URLPattern

app_name = "config"
urlpatterns: list[URLPattern] = []
