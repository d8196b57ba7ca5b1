"""Seven people, or a crowd, who do anything at all, and where they begin."""

from dataclasses import dataclass

from core.lobby import Why
from tests.chaos.databases import records
from tests.support.challenges import store_deals
from tests.support.driver import CHOICES, NAMES, buttons, having, last, saying
from tests.support.nights import CROWD
from tests.support.strangers import ask_for_a_table
from tests.support.wire import Action, read_press
from tg_bot import locales
from tg_bot.actions.buttons import Press
from tg_bot.app import ROUTES
from tg_bot.screens.answers import refusal
from tg_bot.store.records import LOBBY

REFUSALS = {refusal(why, locales.language(code)): why for why in Why for code in locales.codes()}
COMMANDS = [
    name
    for in_group in (True, False)
    for name in ROUTES.commands.menu(in_group, locales.language("en"))
]
PAUSES = {5: 4, 25: 6, 46: 5, 125: 3, 610: 2, 25 * 3600: 0.3}
# By opening. With Ann, Bob, Cat and Dan they make twelve or fifteen.
GUESTS = {
    **dict.fromkeys(("line", "heats", "latecomer", "final"), 8),
    **dict.fromkeys(("line in a game", "side by side"), 11),
}
STRICT = ("lapsed countdown", "strict game")
CHALLENGES = {"daily": "📅", "ladder": "🪜"}  # by opening
# Among all that a crowd has on screen, these would seldom be tapped.
OF_THE_NIGHT = {
    **dict.fromkeys((Action.SPLIT, Action.SPLIT_ANYWAY, Action.CUSTOM), 5),
    **dict.fromkeys((Action.START_ANOTHER, Action.READY, Action.MORE_TIME), 2),
    **dict.fromkeys((Action.GROUP_SETTINGS, Action.END, Action.REMOVE, Action.KEEP_OUT), 2),
    **dict.fromkeys((Action.COUNTDOWN, Action.STANDING_BELL, Action.REMATCH), 1),
}
# Whoever has no right to these is seldom shown them, or seldom picks them from a full screen.
POWERS = (
    *(Action.SETTINGS, Action.TAKE_CROWN, Action.MORE_TIME, Action.PAUSE, Action.RESUME),
    *(Action.KEEP_OUT, Action.REMOVE),
)


@dataclass(frozen=True)
class Step:
    """What was done in one step. Nobody does the passing of time."""

    words: str
    person: object = None
    in_group: bool = False
    lobby: str = ""  # that its button named
    refused: Why | None = None
    seconds: float = 0
    action: Action | None = None  # of its button
    message: object = None  # that had this very button


class Cast:
    def __init__(self, play, luck, redis):
        self.play, self.tg, self.luck, self.redis = play, play.tg, luck, redis
        self.ever_shown = {}  # each button, by its chat and data or link
        self.tg.watch(self._see)

    async def arrive(self, setting, opening):
        """Ann hosts, Bob and Cat play, Dan waits, Eve is removed, Fay looks on, Gus is an admin."""
        play = self.play
        await store_deals(play.store)
        ann, bob, cat, dan, eve, gus = await play.people(6, names=(*NAMES[:5], "Gus"))
        fay = self.tg.add_person("Fay")  # she has never opened the bot
        self.people, self.admin, self.pest = [ann, bob, cat, dan, eve, fay, gus], gus, eve
        self.is_a_crowd = opening in GUESTS
        guests = await play.people(GUESTS.get(opening, 0), CROWD)
        self.people[:0] = guests
        self.group = await play.group([gus, *self.people[:-1]])
        self.elsewhere = self.tg.add_group("No bot", self.people)
        self.favourites = [ann] if setting == "solo" else [ann, bob, cat]
        if setting == "public":
            await ask_for_a_table(play, ann, bob, cat)
            await play.wait(15 if opening == "game" else 1)
            return
        if opening in CHALLENGES:
            await play.tap(ann, ann.chat, CHALLENGES[opening])
            await play.tap(ann, ann.chat, "▶️")
            return
        if opening in STRICT:
            await self._be_strict(opening, fay, [ann, bob, cat])
            return
        where, join = await self._gather(setting, ann)
        for person in (bob, cat, eve):
            await join(person)
        if opening != "lobby" and not guests:
            await play.tap(ann, where, "▶️")
            await join(dan)
        if setting != "solo":
            await play.remove(ann, where, "Eve", self.luck.choice("❌🚫"))
        if guests:
            await self._crowd_in(opening, where, join, [*guests, dan])
        if opening == "latecomer":
            await play.say(gus, self.group, "/newgame")
            await play.say(fay, fay.chat, "/start")
            await join(fay)
            self.pest = fay
        if opening == "host away":
            await self._pace(ann, where, "90 s")
            await play.doze_off(ann, self.favourites)
        if opening == "long wait":
            await self._pace(ann, where, "No limit")
            while not play.on_turn(self.favourites):
                await play.wait(25)
            await play.wait(25 * 3600)

    async def do_something(self):
        steps = {
            self._take_a_turn: 10 if self.is_a_crowd else 3,
            self._run_the_night: 5 if self.is_a_crowd else 1,
            self._tap_what_is_on_screen: 7,
            self._tap_in_private: 3,
            self._tap_anything_ever_shown: 3,
            self._reach_for_power: 3,
            self._send_a_command: 4,
            self._let_time_pass: 2,
            self._play_elsewhere: 4 if self.elsewhere.messages else 0.3,
        }
        return await self.luck.choices(list(steps), list(steps.values()))[0]()

    async def reach_for(self, action, person, lobby):
        """A client can send any data from any message."""
        shown = [m for m in (self.group if lobby.place else person.chat).messages if m.from_bot]
        if not shown:
            return await self._send_a_command()
        rival = self.luck.choice([one for one in lobby.members if one.id != person.id] or [person])
        choice = str(rival.id) if action in (Action.KEEP_OUT, Action.REMOVE) else ""
        return await self._tap(person, shown[-1], Press(action, lobby.id, lobby.games, 0, choice))

    def lobbies(self):
        """In an order that their random ids have no part in."""
        found = records(self.redis, self.play.store.prefix, LOBBY).values()
        return sorted(
            found, key=lambda one: (not one.place, one.name or 0, one.host or 0, one.solo)
        )

    async def _gather(self, setting, host):
        play = self.play
        if setting == "solo":
            await play.tap(host, host.chat, "🤖")
            return host.chat, lambda person: play.settle()  # nobody else can
        if setting == "group":
            await play.gather(self.group, [host])
            return self.group, lambda person: play.tap(person, self.group, "✋")
        if setting == "inline":
            message = await play.send_inline(host, self.elsewhere)
            join = message.buttons[0]  # it is gone from the message during a game
            return host.chat, lambda person: play.press(person, message, join)
        await play.tap(host, host.chat, "💌")
        link = last(host.chat).text.split()[-1]
        return host.chat, lambda person: play.follow(person, link)

    async def _be_strict(self, opening, host, players):
        """Only admins start, and only they and the host pause. She has no seat."""
        play, group, pest = self.play, self.group, self.pest
        await play.say(self.admin, group, "/settings")
        for sign in ("▶️", "⏸", "⏱", "✅"):
            await play.tap(self.admin, group, sign)
        await play.say(host, group, "/newgame")
        await play.tap(pest, group, "✋")
        await play.remove(host, group, pest.first_name)
        await play.wait(125)
        for person in (*players, pest):
            await play.tap(person, group, "✋")
        if opening == "strict game":
            await play.tap(self.admin, group, "▶️")
        self.favourites = [host, players[0], pest]

    async def _reach_for_power(self):
        if not (lobbies := self.lobbies()):
            return await self._send_a_command()
        lobby = self.luck.choice(lobbies)
        host = self.tg.people.get(lobby.host)
        person = host if host and self.luck.random() < 0.5 else self._anyone()
        return await self.reach_for(self.luck.choice(POWERS), person, lobby)

    async def _crowd_in(self, opening, where, join, people):
        play, host = self.play, self.favourites[0]
        for person in people:
            await join(person)
        self.favourites += [people[-2], self.admin]
        if opening == "line":
            await play.say(host, where, "/settings")
            await play.tap(host, having(where, "✅"), "⏱")
        else:
            sign = {"line in a game": "▶️", "side by side": "👥"}.get(opening, "🏆")
            await play.tap(host, where, sign)
        chats = [self.group, *(person.chat for person in people)]
        while opening == "final" and not any(saying(chat, "Final · playing") for chat in chats):
            await self._take_a_turn()

    async def _pace(self, host, where, pace):
        await self.play.say(host, where, "/settings")
        await self.play.tap(host, where, "⏳", pace)

    def _see(self, chat, message, change):
        for button in message.buttons if message.from_bot else ():
            if button.data or "?start=" in (button.url or ""):
                self.ever_shown[chat.id, button.data or button.url] = message, button

    def _anyone(self):
        return self.luck.choice(self.favourites if self.luck.random() < 0.4 else self.people)

    async def _take_a_turn(self):
        awaited = [person for person in self.people if having(person.chat, *CHOICES)]
        if not awaited:
            return await self._let_time_pass(25)
        person = self.luck.choice(awaited)
        turn = having(person.chat, *CHOICES)
        return await self._tap(person, turn, self.luck.choice(buttons(turn, *CHOICES)))

    async def _tap_what_is_on_screen(self):
        person = self._anyone()
        chat = self.luck.choice([self.group, person.chat])
        recent = [m for m in chat.messages if any(button.data for button in m.buttons)][-4:]
        if not recent:
            return await self._send_a_command()
        message = self.luck.choice(recent)
        return await self._tap(
            person, message, self.luck.choice([b for b in message.buttons if b.data])
        )

    async def _tap_in_private(self):
        """Each kind of button as often as any other, however few have it."""
        kinds = {}
        for person in self.people:
            for message in person.chat.messages:
                for button in (button for button in message.buttons if button.data):
                    offer = person, message, button
                    kinds.setdefault(read_press(button.data).action, []).append(offer)
        kinds.pop(Action.FORGET, None)
        return await self._tap(*self.luck.choice(self.luck.choice(list(kinds.values()))))

    async def _run_the_night(self):
        person, offers = self.admin if self.luck.random() < 0.25 else self._anyone(), {}
        for message in (*self.group.messages, *person.chat.messages):
            for button in (button for button in message.buttons if button.data):
                if (action := read_press(button.data).action) in OF_THE_NIGHT:
                    offers.setdefault(action, []).append((message, button))
        if not offers:
            return await self._say(person, self.group, "/settings")
        (action,) = self.luck.choices(list(offers), [OF_THE_NIGHT[one] for one in offers])
        return await self._tap(person, *self.luck.choice(offers[action]))

    async def _tap_anything_ever_shown(self):
        message, button = self.luck.choice(list(self.ever_shown.values()))
        person = self._anyone()
        if not button.data:
            return await self._say(person, person.chat, "/start " + button.url.partition("=")[2])
        if message.chat.person not in (None, person):
            # A client can send another's button from its own chat.
            own = [shown for shown in person.chat.messages if shown.from_bot]
            person, message = (person, own[-1]) if own else (message.chat.person, message)
        return await self._tap(person, message, button)

    async def _play_elsewhere(self):
        """Tap an inline message, or send one: a new game, or the lobby of a 💌."""
        person, sent = self._anyone(), self.elsewhere.messages
        offers = [(m, button) for m in sent[-2:] for button in m.buttons if button.data]
        if offers and self.luck.random() < 0.85:
            return await self._tap(person, *self.luck.choice(offers))
        queries = [b.inline_query for m in person.chat.messages for b in m.buttons]
        query = self.luck.choice(["", *filter(None, queries)])
        await self.play.send_inline(person, self.elsewhere, query)
        return Step(f"{person.first_name} sends the result for {query!r}")

    async def _send_a_command(self):
        person, command = self._anyone(), self.luck.choice(COMMANDS)
        return await self._say(person, self.luck.choice([self.group, person.chat]), f"/{command}")

    async def _let_time_pass(self, seconds=None):
        seconds = seconds or self.luck.choices(list(PAUSES), list(PAUSES.values()))[0]
        await self.play.wait(seconds)
        return Step(f"{seconds} s pass", seconds=seconds)

    async def _tap(self, person, message, button):
        shown_on = message if button.data in [one.data for one in message.buttons] else None
        tap = await self.play.press(person, message, button.data)
        words = f"{person.first_name} taps {button.data} in {message.chat.title}: {tap.text}"
        in_group, press = message.chat is self.group, read_press(button.data)
        refused = REFUSALS.get((tap.text or "").partition("\n")[0])
        return Step(words, person, in_group, press.lobby, refused, 0, press.action, shown_on)

    async def _say(self, person, chat, text):
        said = await self.play.say(person, chat, text)
        answers = (REFUSALS.get(m.text) for m in chat.messages if m.id > said.id)
        refused = next(filter(None, answers), None)
        words = f"{person.first_name} says {text} in {chat.title}"
        return Step(words, person, chat is self.group, refused=refused)
