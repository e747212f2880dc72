from django.http import HttpRequest, HttpResponse
from django.urls import path, re_path, reverse
from django.views.decorators.csrf import csrf_exempt

from reldens_admin.api.responses import error, explain_wrong_method
from reldens_admin.api.service import api


@csrf_exempt
def not_found(request: HttpRequest) -> HttpResponse:
    return error(404, f"There is no such endpoint. {reverse('api:openapi-view')} lists them.")


_routes, _app, _namespace = api.urls
for _route in _routes:
    _route.callback = explain_wrong_method(_route.callback)  # type: ignore[arg-type]

urlpatterns = [
    path("v1/", not_found),  # django-ninja's own root answers in HTML.
    path("v1/", (_routes, _app, _namespace)),
    re_path(r"^v\d", not_found),  # Not everything: the tokens' admin pages are under api/ too.
]
