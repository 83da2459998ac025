import django.db.models.deletion
from django.db import migrations, models

import shadowtable.store.models


class Migration(migrations.Migration):
    dependencies = [("store", "0004_notes_and_pictures")]

    operations = [
        migrations.CreateModel(
            name="Screen",
            fields=[
                (
                    "campaign",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="store.campaign",
                    ),
                ),
                (
                    "token",
                    models.CharField(default=shadowtable.store.models.new_token, max_length=40, unique=True),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Remark",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=40)),
                ("at", models.BigIntegerField()),
                ("speaker", models.CharField(max_length=40)),
                ("name", models.TextField()),
                ("to", models.CharField(max_length=40)),
                ("to_name", models.TextField()),
                ("text", models.TextField()),
                ("clock", models.BigIntegerField()),
                ("calendar", models.BigIntegerField()),
                (
                    "campaign",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to="store.campaign"),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["campaign", "id"], name="remarks_in_order")],
                "constraints": [models.UniqueConstraint(fields=("campaign", "key"), name="one_remark_per_key")],
            },
        ),
    ]
