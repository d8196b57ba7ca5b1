from tg_bot.store.recent import KEPT, Recent
from tg_bot.store.records import PERSON, Person


def test_a_value_is_reused_only_for_the_same_text_and_only_while_recent():
    recent, ann = Recent(), Person(1, "Ann")
    text = recent.write(PERSON, 1, ann)
    assert recent.read(PERSON, 1, text) is ann
    assert recent.read(PERSON, 1, text.replace("Ann", "Anna")).name == "Anna"

    recent.write(PERSON, 1, ann)
    for id in range(2, KEPT + 2):
        recent.write(PERSON, id, Person(id))
    read_again = recent.read(PERSON, 1, text)
    assert read_again == ann and read_again is not ann
