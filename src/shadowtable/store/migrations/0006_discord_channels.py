import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("store", "0005_talk_and_screens")]

    operations = [
        migrations.CreateModel(
            name="Channel",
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
                ("webhook", models.TextField()),
                ("trouble", models.TextField(default="")),
                ("notice", models.TextField(default="")),
                ("command", models.PositiveIntegerField()),
                ("showing", models.PositiveBigIntegerField()),
                ("parts", models.PositiveSmallIntegerField(default=0)),
            ],
        )
    ]
