from django.urls import path

from reldens_admin.live.views import playing, reports, sending

app_name = "live"
urlpatterns = [
    path("live/", reports.status, name="status"),
    path("live/measure/", reports.measure, name="measure"),
    path("live/sent/", reports.sent, name="sent"),
    path("live/plugin/", reports.plugin_zip, name="plugin_zip"),
    path("live/send/", sending.send, name="send"),
    path("live/hurry/<int:command_id>/", sending.hurry, name="hurry"),
    path("live/try-again/<int:command_id>/", sending.try_again, name="try_again"),
    path("live/dismiss/<int:notice_id>/", sending.dismiss, name="dismiss"),
    path("live/forget/", sending.forget, name="forget"),
    path("live/play/", playing.play_here, name="play_here"),
]
