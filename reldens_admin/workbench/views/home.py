from django.http import HttpRequest, HttpResponse

from reldens_admin.panel.pages import page, render_page


@page("workspace.view_workspace")
def home(request: HttpRequest) -> HttpResponse:
    return render_page(request, "admin/base_site.html", "Home")
