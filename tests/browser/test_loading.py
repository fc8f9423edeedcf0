FETCHED = """performance.getEntriesByType("resource")
    .filter((entry) => entry.name.includes("/play/"))
    .map((entry) => [entry.name, entry.transferSize])"""
NAMED = """[...document.querySelectorAll("[rel=modulepreload], script")]
    .map((tag) => tag.href ?? tag.src)"""


def test_the_page_names_all_its_modules_and_a_second_visit_fetches_none(user):
    modules = {url for url, _ in user.page.evaluate(FETCHED) if url.endswith(".js")}
    assert modules == set(user.page.evaluate(NAMED))
    user.reload()
    assert {size for url, size in user.page.evaluate(FETCHED) if url in modules} == {0}
