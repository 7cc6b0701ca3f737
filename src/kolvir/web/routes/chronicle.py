"""Downloads of the chronicle."""

from fastapi import APIRouter
from starlette.responses import Response

from kolvir.base.errors import NotFound
from kolvir.web import responses
from kolvir.web.auth import CurrentVisit
from kolvir.web.markdown import markdown
from kolvir.web.pages.chronicle import chronicles
from kolvir.web.templating import environment

router = APIRouter()


@router.get("/chronicle/{key}.{kind}")
def download(visit: CurrentVisit, key: str, kind: str) -> Response:
    volume = next((one for one in chronicles(visit.viewer()) if one.key == key), None)
    if volume is None or kind not in ("md", "html"):
        raise NotFound
    paper = volume.paper()
    if kind == "md":
        return responses.download(markdown(paper), f"{paper.title}.md", "text/markdown")
    page = environment().get_template("chronicle-document.html").render(paper=paper)
    return responses.download(page, f"{paper.title}.html", "text/html")
