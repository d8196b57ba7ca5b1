"""Moving the clock without letting open pages lapse."""

from tests.support.pages import settle


async def wait_awake(play, opened, seconds):
    """Time passes, while the pages beat."""
    await settle(play, *opened)
    for step in [5] * (seconds // 5) + [seconds % 5]:
        await play.skip(step)
        for page in opened:
            await page.send("seen", stamp=0)  # unlike a beat, it is never too soon for one
        await settle(play, *opened)
