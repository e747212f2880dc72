from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("workspace", "0003_own_baselines"),
    ]

    operations = [
        migrations.RenameModel(
            old_name="Finding",
            new_name="StoredProblem",
        ),
        migrations.RenameIndex(
            model_name="storedproblem",
            new_name="workspace_s_table_269b8b_idx",
            old_name="workspace_f_table_f11c09_idx",
        ),
        migrations.AddField(
            model_name="workspace",
            name="pulled_tables",
            field=models.JSONField(default=list),
        ),
        migrations.AlterField(
            model_name="report",
            name="scope",
            field=models.CharField(max_length=64, primary_key=True, serialize=False),
        ),
    ]
