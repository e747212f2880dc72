from django.urls import path

from reldens_admin.sync.views import changes, downloads, environments, publishing, pulling, releases

app_name = "sync"
urlpatterns = [
    path("changes/", changes.review, name="changes"),
    path("changes/count/", changes.count, name="pending_count"),
    path("changes/choice/", changes.choice, name="choice"),
    path("changes/sql/", downloads.changes_sql, name="changes_sql"),
    path("changes/zip/", downloads.unpublished, name="unpublished"),
    path("changes/seed/", downloads.seed, name="seed"),
    path("changes/discard/", changes.discard_one, name="discard"),
    path("changes/discard-all/", changes.discard_all, name="discard_all"),
    path("changes/publish/", publishing.confirm, name="publish"),
    path("changes/publish/zip/", publishing.download, name="publish_zip"),
    path("environments/", environments.index, name="environments"),
    path("environments/connect/", environments.connect, name="connect"),
    path("environments/protect/", environments.protect, name="protect"),
    path("environments/disconnect/", environments.disconnect, name="disconnect"),
    path("environments/compare/", environments.compare, name="compare"),
    path("environments/roll-back/", publishing.roll_back, name="rollback"),
    path("releases/", releases.index, name="releases"),
    path("releases/cut/", releases.cut, name="cut"),
    path("releases/<int:number>/", releases.detail, name="release"),
    path("releases/<int:number>/zip/", releases.download, name="release_zip"),
    path("releases/<int:number>/withdraw/", releases.withdraw, name="withdraw"),
    path("pull/", pulling.start, name="pull"),
    path("pull/progress/", pulling.progress, name="pull_progress"),
    path("pull/decide/", pulling.decide, name="decide"),
]
