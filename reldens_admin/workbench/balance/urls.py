from django.urls import path

from reldens_admin.workbench.balance import views

app_name = "balance"
urlpatterns = [
    path("balance/", views.heat_map, name="map"),
    path("balance/fight/", views.fight, name="fight"),
    path("balance/card/", views.card, name="card"),
]
