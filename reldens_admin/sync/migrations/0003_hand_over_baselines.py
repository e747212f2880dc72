"""Each baseline now belongs to the app of its table."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("config", "0002_own_baselines"),
        ("objects", "0002_own_baselines"),
        ("rooms", "0002_own_baselines"),
        ("sync", "0002_extracolumns"),
        ("workspace", "0003_own_baselines"),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.DeleteModel(
                    name="BaselineAnimation",
                ),
                migrations.DeleteModel(
                    name="BaselineAsset",
                ),
                migrations.DeleteModel(
                    name="BaselineGameObject",
                ),
                migrations.DeleteModel(
                    name="BaselineObjectSkill",
                ),
                migrations.DeleteModel(
                    name="BaselineObjectStat",
                ),
                migrations.DeleteModel(
                    name="BaselineObjectType",
                ),
                migrations.DeleteModel(
                    name="BaselinePrice",
                ),
                migrations.DeleteModel(
                    name="BaselineRespawn",
                ),
                migrations.DeleteModel(
                    name="BaselineReward",
                ),
                migrations.DeleteModel(
                    name="BaselineSaleReward",
                ),
                migrations.DeleteModel(
                    name="BaselineStockItem",
                ),
                migrations.DeleteModel(
                    name="BaselineChangePoint",
                ),
                migrations.DeleteModel(
                    name="BaselineReturnPoint",
                ),
                migrations.DeleteModel(
                    name="BaselineRoom",
                ),
                migrations.DeleteModel(
                    name="BaselineConfig",
                ),
                migrations.DeleteModel(
                    name="BaselineConfigType",
                ),
                migrations.DeleteModel(
                    name="BaselineGameFile",
                ),
            ],
        ),
    ]
