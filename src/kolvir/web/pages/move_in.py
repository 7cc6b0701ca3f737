"""The page that takes a folder of notes, and shows what they would do to the pages.

No page is changed until the GM accepts, so the notes come back with her answers.
"""

from kolvir.core.views import View
from kolvir.features.pages.folders.move_in import digest_of, match_notes
from kolvir.features.pages.folders.preview import HEADINGS, changed_lines, groups
from kolvir.features.pages.folders.reading import Folder
from kolvir.reading import limits
from kolvir.web.page import Context, Page
from kolvir.web.ui import Query
from kolvir.web.viewer import Viewer


def preview_context(view: View, folder: Folder) -> Context:
    found = match_notes(view, folder.notes)
    return {
        "folder": folder,
        "groups": groups(found),
        "previewed": digest_of(found),
        "headings": HEADINGS,
        "changed_lines": changed_lines,
    }


def _blank(viewer: Viewer, query: Query) -> Context:
    most = f"{limits.NOTES:,} notes and {limits.FOLDER_BYTES // limits.MEGABYTE:,} MB"
    return {"folder": None, "most": most, "answers": {}}


MOVE_IN = Page("move-in", "Bring in your notes", "pages/move-in.html", _blank, live=False)
PAGES = (MOVE_IN,)
