from django.urls import path

from items import views

app_name = "items"
urlpatterns = [
    path("items/new/", views.new_item, name="new_item"),
    path("items/item/<int:item_id>/used-by/", views.users, name="used_by"),
]
