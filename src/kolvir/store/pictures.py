"""A campaign's pictures, each kept once, and who has uploaded which."""

from collections.abc import Iterator

from sqlalchemy import String, bindparam, func, select

from kolvir.core.views import EVERYONE
from kolvir.store.errors import Deleted
from kolvir.store.records import StoredPicture, Upload
from kolvir.store.rows import CampaignRows
from kolvir.store.schema import campaigns, events, hearers, pictures, uploads

_OF, _WHICH, _WHO = (bindparam(name, type_=String) for name in ("of", "which", "who"))
_LOCK = select(campaigns.c.id).where(campaigns.c.id == _OF).with_for_update()
_IDS = select(pictures.c.id).where(pictures.c.campaign == _OF)
_ONE = _IDS.where(pictures.c.id == _WHICH)
_WHOLE, _SMALL = (_ONE.with_only_columns(pictures.c[name]) for name in ("whole", "small"))
_BOTH = _ONE.add_columns(pictures.c.whole, pictures.c.small)
_UPLOADS = select(uploads.c.uploader, uploads.c.picture, uploads.c.size).where(
    uploads.c.campaign == _OF
)
_UPLOAD = _UPLOADS.where(uploads.c.uploader == _WHO, uploads.c.picture == _WHICH)
_USED = select(func.coalesce(func.sum(uploads.c.size), 0)).where(
    uploads.c.campaign == _OF, uploads.c.uploader.startswith(_WHO)
)
_TOLD = (
    select(events.c.number)
    .where(events.c.campaign == _OF, events.c.picture == _WHICH)
    .where(
        select(hearers.c.event)
        .where(hearers.c.campaign == _OF, hearers.c.event == events.c.number)
        .where((hearers.c.audience == _WHO) | (hearers.c.audience == EVERYONE))
        .exists()
    )
    .limit(1)
)


class PictureStore(CampaignRows):
    def lock(self) -> None:
        """Shuts out other writers, but takes no revision, since an upload must wake nobody."""
        if self._run(_LOCK).first() is None:
            raise Deleted

    def add(self, picture: StoredPicture) -> None:
        if not self.has(picture.id):
            self.insert(pictures, [vars(picture)])

    def add_upload(self, upload: Upload) -> None:
        self.insert(uploads, [vars(upload)])

    def has(self, picture: str) -> bool:
        return self._run(_ONE, which=picture).first() is not None

    def content(self, picture: str, small: bool) -> bytes | None:
        content: bytes | None = self._run(_SMALL if small else _WHOLE, which=picture).scalar()
        return content

    def was_uploaded(self, picture: str, by: str) -> bool:
        return self._run(_UPLOAD, which=picture, who=by).first() is not None

    def was_told(self, picture: str, to: str) -> bool:
        """Whether an event in that audience's list has it. A retracted event has none."""
        return self._run(_TOLD, which=picture, who=to).first() is not None

    def used(self, by: str) -> int:
        """The bytes uploaded by `by`. The GM's include what she uploaded as another seat."""
        return int(self._run(_USED, who=by).scalar_one())

    def every(self) -> Iterator[StoredPicture]:
        """Every picture, read one at a time."""
        for picture in sorted(self._run(_IDS).scalars()):
            yield StoredPicture(**self._run(_BOTH, which=picture).one()._asdict())

    def uploads(self) -> list[Upload]:
        return [Upload(**row._asdict()) for row in sorted(self._run(_UPLOADS))]
