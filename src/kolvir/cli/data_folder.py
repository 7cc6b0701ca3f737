"""The `--data` and `--database` options, which say where the campaigns are kept."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

if TYPE_CHECKING:
    from kolvir.table.campaigns import Campaigns


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class DataFolder:
    """Where the campaigns are kept.

    Parameters
    ----------
    data
        The folder for the campaigns and their backups. Your own data folder, unless given.
    database
        A database to keep the campaigns in instead, such as postgresql://user@host/name.
    """

    data: Path | None = None
    database: Annotated[str | None, Parameter(env_var="KOLVIR_DATABASE")] = None

    def open(self, inside: str = "") -> "Campaigns":
        from platformdirs import user_data_path

        from kolvir.store.database import Store
        from kolvir.table.campaigns import Campaigns

        folder = self.data or user_data_path("kolvir", appauthor=False) / inside
        return Campaigns(Store(self.database, folder) if self.database else Store.in_folder(folder))


DEFAULT_FOLDER = DataFolder()
