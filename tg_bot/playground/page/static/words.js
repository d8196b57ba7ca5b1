// The page's own words. What the bot says comes from the bot.

// Keeps a right-to-left name from turning the sentence around it.
const isolate = (name) => `\u2068${name}\u2069`;

const en = {
  title: "Zombie! playground",
  tagline: "The real bot, a pretend Telegram. You play everyone.",
  chats: "Chats",
  messages: "Messages",
  message: "Message",
  commands: "Commands",
  noCommands: "The bot has no commands here yet",
  send: "Send",
  start: "Start",
  whatCanItDo: "What can this bot do?",
  actingAs: "In the group you are",
  addPerson: "Add a person",
  firstName: "First name",
  lastName: "Last name (optional)",
  language: "Telegram language",
  suggestedNames: ["Granny", "Grandpa", "Aunt", "Uncle", "Cousin"],
  add: "Add",
  cancel: "Cancel",
  ok: "OK",
  close: "Close",
  picture: "Picture",
  enlarge: "Enlarge the picture",
  kilobytes: "KB",
  nextStep: "Next step",
  showMe: "Show me",
  noAnswer: "The bot did not answer. Try again.",
  unreachable: "The playground does not answer.",
  offline: "The connection is lost. Reconnecting…",
  waitForBot: "Waiting for the bot to greet the group…",
  watch: "Nobody has a card to play just now. Watch the chats.",
  unread: (count) => `${count} unread`,
  full: (count) => `The playground holds at most ${count} people.`,
  groupSubtitle: (count) => `group · ${count} people and the bot`,
  privateSubtitle: (language) => `chat with the bot · ${language}`,
  writeAs: (name) => `Message from ${isolate(name)}`,
  onlyFor: (name) => `Only ${isolate(name)} sees this`,
  tapInGroup: (label) => `Tap “${label}” in the group.`,
  joinAs: (name, label) => `You are ${isolate(name)}. Tap “${label}” in the group.`,
  switchTo: (name) => `A game needs three. Switch to ${isolate(name)} at the bottom of the group.`,
  begin: (label) => `There are enough players. Tap “${label}”.`,
  pickCard: (name) => `${isolate(name)} to play: pick a card in the private chat.`,
  pickTarget: (name) => `${isolate(name)} to play: pick who gets the card.`,
  again: (label) => `The game is over. Tap “${label}” for another.`,
};

const ru = {
  title: "Зомби! Песочница",
  tagline: "Бот настоящий, Telegram игрушечный. Вы играете за всех.",
  chats: "Чаты",
  messages: "Сообщения",
  message: "Сообщение",
  commands: "Команды",
  noCommands: "Здесь у бота пока нет команд",
  send: "Отправить",
  start: "Запустить",
  whatCanItDo: "Что умеет этот бот?",
  actingAs: "В группе вы —",
  addPerson: "Добавить человека",
  firstName: "Имя",
  lastName: "Фамилия (необязательно)",
  language: "Язык Telegram",
  suggestedNames: ["Бабушка", "Дедушка", "Тётя", "Дядя", "Сын"],
  add: "Добавить",
  cancel: "Отмена",
  ok: "ОК",
  close: "Закрыть",
  picture: "Картинка",
  enlarge: "Увеличить картинку",
  kilobytes: "КБ",
  nextStep: "Следующий шаг",
  showMe: "Показать",
  noAnswer: "Бот не ответил. Попробуйте ещё раз.",
  unreachable: "Песочница не отвечает.",
  offline: "Связь потеряна. Подключаемся…",
  waitForBot: "Ждём, когда бот поздоровается с группой…",
  watch: "Сейчас никому не нужно ходить. Следите за чатами.",
  unread: (count) => `Непрочитанных: ${count}`,
  full: (count) => `В песочнице помещается не больше ${count} человек.`,
  groupSubtitle: (count) => `группа · ${count} чел. и бот`,
  privateSubtitle: (language) => `чат с ботом · ${language}`,
  writeAs: (name) => `Пишет ${isolate(name)}`,
  onlyFor: (name) => `Это видит только ${isolate(name)}`,
  tapInGroup: (label) => `Нажмите «${label}» в группе.`,
  joinAs: (name, label) => `Вы — ${isolate(name)}. Нажмите «${label}» в группе.`,
  switchTo: (name) => `Нужны трое. Переключитесь внизу группы: ${isolate(name)}.`,
  begin: (label) => `Игроков хватает. Нажмите «${label}».`,
  pickCard: (name) => `Ходит ${isolate(name)}: выберите карту в личном чате.`,
  pickTarget: (name) => `Ходит ${isolate(name)}: выберите, кому достанется карта.`,
  again: (label) => `Игра окончена. Нажмите «${label}», чтобы сыграть ещё.`,
};

export const language = document.documentElement.lang;
export const words = { en, ru }[language];

/** Fill in each element that names a word in `data-text` or `data-label`. */
export function translate(root) {
  for (const node of root.querySelectorAll("[data-text]")) {
    node.textContent = words[node.dataset.text];
  }
  for (const node of root.querySelectorAll("[data-label]")) {
    node.setAttribute("aria-label", words[node.dataset.label]);
  }
}
