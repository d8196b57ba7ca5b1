"""A stock python-telegram-bot `Application` that keeps nothing and only makes calls.

A tap's data says how many sends and edits it takes. Each repeats the tapped message.
"""

import os

from telegram import Message, Update
from telegram.ext import Application, CallbackQueryHandler, ContextTypes


async def on_tap(update: Update, context: ContextTypes.DEFAULT_TYPE) -> None:
    tap = update.callback_query
    message = tap and tap.message
    assert tap and tap.data and isinstance(message, Message) and message.text
    sends, edits = map(int, tap.data.split())
    text, keyboard = message.text.partition("#")[0], message.reply_markup
    await tap.answer()
    for _ in range(sends):
        await message.chat.send_message(text, reply_markup=keyboard)
    for number in range(edits):
        await message.edit_text(f"{text}#{tap.id} {number}", reply_markup=keyboard)


def main() -> None:
    url = f"{os.environ['BOT_API_URL']}/bot"
    application = Application.builder().token(os.environ["BOT_TOKEN"]).base_url(url).build()
    application.add_handler(CallbackQueryHandler(on_tap))
    print("The baseline is running.", flush=True)
    application.run_polling()


if __name__ == "__main__":
    main()
