import django.db.models.deletion
from django.db import migrations, models

import reldens_admin.workspace.fields


class Migration(migrations.Migration):
    dependencies = [
        ("skills", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="BaselineEffectCondition",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("skill_owner_effect_id", models.BigIntegerField(null=True)),
                ("key", models.TextField(null=True)),
                ("property_key", models.TextField(null=True)),
                ("conditional", models.TextField(null=True)),
                ("value", models.TextField(null=True)),
            ],
            options={
                "db_table": "baseline_skills_skill_owner_effects_conditions",
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="BaselineOperation",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("label", models.TextField(null=True)),
                ("key", models.BigIntegerField(null=True)),
            ],
            options={
                "db_table": "baseline_operation_types",
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="BaselineOwnerEffect",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("skill_id", models.BigIntegerField(null=True)),
                ("key", models.TextField(null=True)),
                ("property_key", models.TextField(null=True)),
                ("operation", models.BigIntegerField(null=True)),
                ("value", models.TextField(null=True)),
                ("minValue", models.TextField(null=True)),
                ("maxValue", models.TextField(null=True)),
                ("minProperty", models.TextField(null=True)),
                ("maxProperty", models.TextField(null=True)),
            ],
            options={
                "db_table": "baseline_skills_skill_owner_effects",
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="BaselineSkill",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("key", models.TextField(null=True)),
                ("type", models.BigIntegerField(null=True)),
                ("label", models.TextField(null=True)),
                ("autoValidation", models.BigIntegerField(null=True)),
                ("skillDelay", models.BigIntegerField(null=True)),
                ("castTime", models.BigIntegerField(null=True)),
                ("usesLimit", models.BigIntegerField(null=True)),
                ("range", models.BigIntegerField(null=True)),
                ("rangeAutomaticValidation", models.BigIntegerField(null=True)),
                ("rangePropertyX", models.TextField(null=True)),
                ("rangePropertyY", models.TextField(null=True)),
                ("rangeTargetPropertyX", models.TextField(null=True)),
                ("rangeTargetPropertyY", models.TextField(null=True)),
                ("allowSelfTarget", models.BigIntegerField(null=True)),
                ("criticalChance", models.BigIntegerField(null=True)),
                ("criticalMultiplier", models.BigIntegerField(null=True)),
                ("criticalFixedValue", models.BigIntegerField(null=True)),
                ("customData", models.TextField(null=True)),
            ],
            options={
                "db_table": "baseline_skills_skill",
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="BaselineSkillType",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("key", models.TextField(null=True)),
            ],
            options={
                "db_table": "baseline_skills_skill_type",
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Operation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "label",
                    reldens_admin.workspace.fields.Varchar(blank=True, max_length=50, null=True),
                ),
                ("key", reldens_admin.workspace.fields.Unsigned(verbose_name="number")),
            ],
            options={
                "db_table": "operation_types",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="SkillType",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", reldens_admin.workspace.fields.Varchar(max_length=255)),
            ],
            options={
                "db_table": "skills_skill_type",
                "ordering": ["pk"],
            },
        ),
        migrations.AlterModelOptions(
            name="skill",
            options={"ordering": ["key"]},
        ),
        migrations.AddField(
            model_name="skill",
            name="allowSelfTarget",
            field=reldens_admin.workspace.fields.Flag(
                blank=True,
                choices=[(1, "Yes"), (0, "No")],
                null=True,
                verbose_name="may target its owner",
            ),
        ),
        migrations.AddField(
            model_name="skill",
            name="autoValidation",
            field=reldens_admin.workspace.fields.Flag(
                blank=True,
                choices=[(1, "Yes"), (0, "No")],
                null=True,
                verbose_name="validates itself",
            ),
        ),
        migrations.AddField(
            model_name="skill",
            name="castTime",
            field=reldens_admin.workspace.fields.Signed(default=0, verbose_name="cast time (ms)"),
        ),
        migrations.AddField(
            model_name="skill",
            name="criticalChance",
            field=reldens_admin.workspace.fields.Signed(
                blank=True, null=True, verbose_name="critical chance (%)"
            ),
        ),
        migrations.AddField(
            model_name="skill",
            name="criticalFixedValue",
            field=reldens_admin.workspace.fields.Signed(
                blank=True, null=True, verbose_name="critical bonus"
            ),
        ),
        migrations.AddField(
            model_name="skill",
            name="criticalMultiplier",
            field=reldens_admin.workspace.fields.Signed(
                blank=True, null=True, verbose_name="critical multiplier"
            ),
        ),
        migrations.AddField(
            model_name="skill",
            name="customData",
            field=reldens_admin.workspace.fields.JsonText(
                blank=True, null=True, verbose_name="custom data"
            ),
        ),
        migrations.AddField(
            model_name="skill",
            name="range",
            field=reldens_admin.workspace.fields.Signed(default=0, verbose_name="range (px)"),
        ),
        migrations.AddField(
            model_name="skill",
            name="rangeAutomaticValidation",
            field=reldens_admin.workspace.fields.Flag(
                blank=True,
                choices=[(1, "Yes"), (0, "No")],
                null=True,
                verbose_name="checks its range",
            ),
        ),
        migrations.AddField(
            model_name="skill",
            name="rangePropertyX",
            field=reldens_admin.workspace.fields.Varchar(
                default="state/x", max_length=255, verbose_name="owner's x"
            ),
        ),
        migrations.AddField(
            model_name="skill",
            name="rangePropertyY",
            field=reldens_admin.workspace.fields.Varchar(
                default="state/y", max_length=255, verbose_name="owner's y"
            ),
        ),
        migrations.AddField(
            model_name="skill",
            name="rangeTargetPropertyX",
            field=reldens_admin.workspace.fields.Varchar(
                blank=True, max_length=255, null=True, verbose_name="target's x"
            ),
        ),
        migrations.AddField(
            model_name="skill",
            name="rangeTargetPropertyY",
            field=reldens_admin.workspace.fields.Varchar(
                blank=True, max_length=255, null=True, verbose_name="target's y"
            ),
        ),
        migrations.AddField(
            model_name="skill",
            name="skillDelay",
            field=reldens_admin.workspace.fields.Signed(default=0, verbose_name="cooldown (ms)"),
        ),
        migrations.AddField(
            model_name="skill",
            name="usesLimit",
            field=reldens_admin.workspace.fields.Signed(
                default=0, help_text="0 has no limit.", verbose_name="uses"
            ),
        ),
        migrations.AlterField(
            model_name="skill",
            name="label",
            field=reldens_admin.workspace.fields.Varchar(blank=True, max_length=255, null=True),
        ),
        migrations.CreateModel(
            name="OwnerEffect",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", reldens_admin.workspace.fields.Varchar(max_length=255)),
                (
                    "property_key",
                    reldens_admin.workspace.fields.Varchar(
                        help_text="Such as stats/hp, or statsBase/hp for its maximum.",
                        max_length=255,
                        verbose_name="property",
                    ),
                ),
                ("value", reldens_admin.workspace.fields.Varchar(max_length=255)),
                (
                    "minValue",
                    reldens_admin.workspace.fields.Varchar(
                        blank=True, max_length=255, verbose_name="at least"
                    ),
                ),
                (
                    "maxValue",
                    reldens_admin.workspace.fields.Varchar(
                        blank=True, max_length=255, verbose_name="at most"
                    ),
                ),
                (
                    "minProperty",
                    reldens_admin.workspace.fields.Varchar(
                        blank=True, max_length=255, null=True, verbose_name="at least the property"
                    ),
                ),
                (
                    "maxProperty",
                    reldens_admin.workspace.fields.Varchar(
                        blank=True, max_length=255, null=True, verbose_name="at most the property"
                    ),
                ),
                (
                    "operation",
                    reldens_admin.workspace.fields.Reference(
                        db_column="operation",
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="skills.operation",
                        to_field="key",
                    ),
                ),
                (
                    "skill",
                    reldens_admin.workspace.fields.Reference(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="owner_effects",
                        to="skills.skill",
                    ),
                ),
            ],
            options={
                "verbose_name": "effect on its user",
                "verbose_name_plural": "effects on its user",
                "db_table": "skills_skill_owner_effects",
            },
        ),
        migrations.CreateModel(
            name="EffectCondition",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", reldens_admin.workspace.fields.Varchar(max_length=255)),
                (
                    "property_key",
                    reldens_admin.workspace.fields.Varchar(
                        help_text="Such as stats/hp, or statsBase/hp for its maximum.",
                        max_length=255,
                        verbose_name="property",
                    ),
                ),
                (
                    "conditional",
                    reldens_admin.workspace.fields.Varchar(
                        choices=[
                            ("eq", "="),
                            ("ne", "≠"),
                            ("lt", "<"),
                            ("gt", ">"),
                            ("le", "≤"),
                            ("ge", "≥"),
                        ],
                        max_length=2,
                        verbose_name="comparison",
                    ),
                ),
                ("value", reldens_admin.workspace.fields.Varchar(max_length=255)),
                (
                    "skill_owner_effect",
                    reldens_admin.workspace.fields.Reference(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="conditions",
                        to="skills.ownereffect",
                        verbose_name="effect",
                    ),
                ),
            ],
            options={
                "verbose_name": "condition",
                "db_table": "skills_skill_owner_effects_conditions",
            },
        ),
        migrations.AddField(
            model_name="skill",
            name="type",
            field=reldens_admin.workspace.fields.Reference(
                db_column="type",
                db_constraint=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="skills.skilltype",
            ),
        ),
    ]
