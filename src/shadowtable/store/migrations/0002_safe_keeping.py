import django.db.models.manager
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("store", "0001_initial")]

    operations = [
        migrations.CreateModel(
            name="Revoked",
            fields=[
                ("token", models.CharField(max_length=40, primary_key=True, serialize=False)),
                ("campaign", models.CharField(max_length=10)),
            ],
        ),
        migrations.AlterModelManagers(
            name="campaign", managers=[("everything", django.db.models.manager.Manager())]
        ),
        migrations.AddField(
            model_name="campaign", name="copy_of", field=models.CharField(default="", max_length=10)
        ),
        migrations.AddField(model_name="campaign", name="deleted", field=models.DateTimeField(null=True)),
        migrations.AddField(
            model_name="campaign", name="key", field=models.CharField(max_length=64, null=True)
        ),
        migrations.AddField(model_name="campaign", name="whole", field=models.BooleanField(default=True)),
        migrations.AddField(model_name="installation", name="lan", field=models.BooleanField(default=True)),
        migrations.AddField(
            model_name="installation", name="port", field=models.PositiveIntegerField(default=8707)
        ),
        migrations.AddField(model_name="installation", name="public_url", field=models.TextField(default="")),
    ]
