from django.urls import path

from config.views import send_all

app_name = "config"
urlpatterns = [
    path("config/send-all/", send_all.switch, name="send_all"),
]
