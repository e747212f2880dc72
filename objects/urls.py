from django.urls import path

from objects import views

app_name = "objects"
urlpatterns = [path("objects/gameobject/<int:object_id>/wares/", views.trade, name="wares")]
