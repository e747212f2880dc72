from django.urls import path

from features import views

app_name = "features"
urlpatterns = [path("features/snippet/<int:snippet_id>/text/", views.save_text, name="save_text")]
