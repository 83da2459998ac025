import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("store", "0003_format_2")]

    operations = [
        migrations.AddField(
            model_name="campaign", name="edition", field=models.PositiveBigIntegerField(db_default=0, default=0)
        ),
        migrations.CreateModel(
            name="Note",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=40)),
                ("kind", models.CharField(max_length=20)),
                ("owner", models.CharField(max_length=40)),
                ("run", models.CharField(max_length=40)),
                ("place", models.PositiveIntegerField()),
                ("deleted", models.BooleanField()),
                ("title", models.TextField()),
                ("aliases", models.JSONField()),
                ("edited", models.DateTimeField(default=django.utils.timezone.now)),
                ("links", models.TextField()),
                ("data", models.JSONField()),
                ("folded", models.TextField()),
                ("text", models.TextField()),
                (
                    "campaign",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to="store.campaign"),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Picture",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=40)),
                ("run", models.CharField(max_length=40)),
                ("name", models.TextField()),
                ("name_key", models.TextField()),
                ("format", models.CharField(max_length=10)),
                ("width", models.PositiveIntegerField()),
                ("height", models.PositiveIntegerField()),
                ("size", models.PositiveIntegerField()),
                ("face", models.BinaryField()),
                ("content", models.BinaryField()),
                (
                    "campaign",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to="store.campaign"),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Showing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("note", models.CharField(max_length=40)),
                ("passage", models.CharField(max_length=40)),
                ("audience", models.CharField(max_length=40)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("title", models.TextField()),
                ("pictures", models.JSONField()),
                ("html", models.TextField()),
                (
                    "campaign",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to="store.campaign"),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Version",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("written", models.DateTimeField()),
                ("replaced", models.DateTimeField(default=django.utils.timezone.now)),
                ("text", models.TextField()),
                ("note", models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to="store.note")),
            ],
        ),
        migrations.AddConstraint(
            model_name="note",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="one_note_per_key"),
        ),
        migrations.AddConstraint(
            model_name="picture",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="one_picture_per_key"),
        ),
    ]
