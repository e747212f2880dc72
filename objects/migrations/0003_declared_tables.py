from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("objects", "0002_own_baselines"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="asset",
            options={"verbose_name": "sprite"},
        ),
    ]
