from playwright.sync_api import expect

from tests.web.portal.helpers import press

LEGAL = '.hand.asking button[aria-disabled="false"]:visible'
REFUSED = '.hand.asking button[aria-disabled="true"]:visible'
PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}


def sit_down(page, league, contract, deal):
    # The pauses between cards only make a test long.
    page.add_init_script(
        "const later = setTimeout; setTimeout = (act, ms, ...rest) => "
        "later(act, ms < 2500 ? 0 : ms, ...rest)"
    )
    page.goto(f"{league.url}/play")
    page.locator(f'label:has([value="{contract}"])').click()
    press(page, deal)


def held(page):
    return page.locator(".seat-0 .hand button:visible").evaluate_all("b => b.map(b => b.value)")


def lying(page):
    return page.locator(".trick .card").evaluate_all("cards => cards.map(c => c.dataset.card)")


def test_a_hand_by_touch_on_a_turkish_phone(league, new_page):
    page = new_page(locale="tr-TR", reduced_motion="reduce", **PHONE)
    sit_down(page, league, "no_tricks", "Kâğıtları dağıt")
    refusals = 0
    for left in range(13, 0, -1):
        expect(page.locator(".seat-0 .hand.asking button:visible")).to_have_count(left)
        if left == 13:
            # A card takes no tap in its first moment.
            page.wait_for_timeout(400)
            boxes = [button.bounding_box() for button in page.locator(LEGAL).all()]
            assert all(b["width"] >= 36 and b["y"] + b["height"] <= 700 for b in boxes)
        if not refusals and (card := page.locator(REFUSED).first).count():
            card.tap(force=True)
            expect(page.locator("[data-part=toast]")).to_have_text(card.get_attribute("title"))
            refusals += 1
        page.locator(LEGAL).first.tap()
    expect(page.locator("[data-part=outcome]")).to_contain_text("El Almaz")
    expect(page.locator(".mistakes li").first).to_be_attached()
    assert refusals and page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_hint_by_keys_and_a_reload_that_loses_nothing(league, new_page):
    page = new_page(reduced_motion="reduce")
    sit_down(page, league, "no_last_two", "Deal the cards")
    expect(page.locator(LEGAL)).to_have_count(13)
    page.keyboard.press("h")
    best = page.locator(".hand button.best")
    expect(best).to_be_focused()
    card = best.get_attribute("value")
    page.keyboard.press("Enter")
    asking = page.locator(".seat-0 .hand.asking button:visible")
    expect(asking).to_have_count(12)
    before = held(page), lying(page)
    assert card not in before[0]
    page.reload()
    expect(asking).to_have_count(12)
    assert (held(page), lying(page)) == before
    page.goto(f"{league.url}/play")
    expect(page.get_by_role("link", name="Carry on")).to_be_visible()
