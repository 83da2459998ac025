import django.db.models.deletion
from django.db import migrations, models

import shadowtable.store.models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Campaign",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=shadowtable.store.models.new_id,
                        max_length=10,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("system", models.CharField(max_length=20)),
                (
                    "join_token",
                    models.CharField(default=shadowtable.store.models.new_token, max_length=40, unique=True),
                ),
                (
                    "gm_api_token",
                    models.CharField(default=shadowtable.store.models.new_token, max_length=40, unique=True),
                ),
                ("created", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="Installation",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=shadowtable.store.models.new_id,
                        max_length=10,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("gm_token", models.CharField(default=shadowtable.store.models.new_token, max_length=40)),
                ("demos", models.JSONField(default=list)),
            ],
        ),
        migrations.CreateModel(
            name="Snapshot",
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
                ("number", models.PositiveIntegerField()),
                ("format", models.PositiveSmallIntegerField(default=1)),
                ("document", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="Claim",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("character", models.CharField(max_length=40)),
                (
                    "token",
                    models.CharField(default=shadowtable.store.models.new_token, max_length=40, unique=True),
                ),
                (
                    "campaign",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to="store.campaign"),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("campaign", "character"), name="one_player_per_character")
                ]
            },
        ),
        migrations.CreateModel(
            name="Command",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("key", models.CharField(max_length=120)),
                ("format", models.PositiveSmallIntegerField(default=1)),
                ("record", models.TextField()),
                ("at", models.DateTimeField(auto_now_add=True)),
                (
                    "campaign",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to="store.campaign"),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("campaign", "number"), name="one_command_per_number"),
                    models.UniqueConstraint(fields=("campaign", "key"), name="one_command_per_key"),
                ]
            },
        ),
    ]
