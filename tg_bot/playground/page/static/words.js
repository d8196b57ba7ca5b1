// The page's own words. What the bot says comes from the bot.

/**
 * Keeps a right-to-left name from turning the sentence around it.
 * @param {string | number} name
 */
const isolate = (name) => `\u2068${name}\u2069`;

/**
 * Gives each sentence's blanks their type.
 * @template {Record<string, string | string[] | ((...blanks: (string | number)[]) => string)>} Words
 * @param {Words} words
 */
const phrases = (words) => words;

const en = phrases({
  title: "Zombie! playground",
  tagline: "The real bot, a pretend Telegram. You play everyone.",
  chats: "Chats",
  messages: "Messages",
  message: "Message",
  commands: "Commands",
  noCommands: "The bot has no commands here yet",
  askBot: "Type the bot’s name",
  via: "via",
  lacksBot: "the bot is not here: tap @",
  send: "Send",
  start: "Start",
  whatCanItDo: "What can this bot do?",
  actingAs: "In the group you are",
  addPerson: "Add a person",
  firstName: "First name",
  lastName: "Last name (optional)",
  language: "Telegram language",
  suggestedNames: ["Granny", "Grandpa", "Aunt", "Uncle", "Cousin"],
  addCrowd: "Add a crowd",
  aboutCrowd: "They join and take their turns by themselves. You open the lobby and start the games.",
  forEveryone: "My own people play by themselves too",
  lookInto: "Look into a chat",
  selfPlaying: "plays without you",
  crowdOf: (count) => `Crowd of ${count}`,
  howMany: (most) => `People to add (up to ${most})`,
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
  split: "There are more people than seats. Tap 👥 for games side by side, or ⋯ and 🏆 for a cup.",
  watch: "Nobody has a card to play just now. Watch the chats.",
  unread: (count) => `${count} unread`,
  full: (count) => `The playground holds at most ${count} people besides a crowd.`,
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
  invite: (name, invite, computer) =>
    `${isolate(name)} needs more players. Tap “${invite}” or “${computer}” in the private chat.`,
  addComputer: (name, label) => `${isolate(name)} needs more players. Tap “${label}” in the private chat.`,
  switchToAccept: (name) => `To accept the invitation, switch to ${isolate(name)} below it.`,
  acceptAs: (name, label) => `You are ${isolate(name)}. Tap “${label}” on the invitation.`,
  orComputer: (name, label) => `Or ${isolate(name)} can tap “${label}”.`,
  beginInPrivate: (name, label) => `${isolate(name)} has enough players. Tap “${label}” in the private chat.`,
  othersPlay: "The others are playing. The next turn comes in the private chat.",
  resume: (name, label) => `The game is paused. ${isolate(name)} can tap “${label}” in the private chat.`,
  comeBack: (name, label) => `${isolate(name)} is on autopilot: tap “${label}” in the private chat.`,
  againInPrivate: (name, label) =>
    `The game is over. For another, ${isolate(name)} can tap “${label}” in the private chat.`,
  turnElsewhere: (name) => `${isolate(name)} has a turn in another game.`,
  back: "Back",
  closeApp: "Close the app",
  minimiseApp: "Put the app behind the chat",
  restoreApp: "Bring the app back",
  reloadApp: "Reload the app",
  client: "The Telegram client that opens the Mini App",
  staleDesktop: "Desktop, stale sign-in",
  appOf: (name) => `${isolate(name)} · Mini App`,
  mayItWrite: (name) => `${isolate(name)}, may the bot send you messages?`,
  orApp: (label) => `Or tap “${label}” for the Mini App.`,
  pickInApp: (name) => `${isolate(name)} to play: pick a card in the app.`,
  goOnInApp: (name) => `${isolate(name)} has the app open. Go on there, or close it to see the chat.`,
});

/** @type {typeof en} */
const ru = {
  title: "Зомби! Песочница",
  tagline: "Бот настоящий, Telegram игрушечный. Вы играете за всех.",
  chats: "Чаты",
  messages: "Сообщения",
  message: "Сообщение",
  commands: "Команды",
  noCommands: "Здесь у бота пока нет команд",
  askBot: "Набрать имя бота",
  via: "через",
  lacksBot: "бота здесь нет: нажмите @",
  send: "Отправить",
  start: "Запустить",
  whatCanItDo: "Что умеет этот бот?",
  actingAs: "В группе вы —",
  addPerson: "Добавить человека",
  firstName: "Имя",
  lastName: "Фамилия (необязательно)",
  language: "Язык Telegram",
  suggestedNames: ["Бабушка", "Дедушка", "Тётя", "Дядя", "Сын"],
  addCrowd: "Добавить толпу",
  aboutCrowd: "Эти люди сами садятся играть и сами ходят. Собираете и начинаете игры вы.",
  forEveryone: "Мои люди тоже играют сами",
  lookInto: "Заглянуть в чат",
  selfPlaying: "играет без вас",
  crowdOf: (count) => `Толпа: ${count}`,
  howMany: (most) => `Сколько человек добавить (до ${most})`,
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
  split: "Людей больше, чем мест. Нажмите 👥, чтобы играть одновременно, или ⋯ и 🏆, чтобы разыграть кубок.",
  watch: "Сейчас никому не нужно ходить. Следите за чатами.",
  unread: (count) => `Непрочитанных: ${count}`,
  full: (count) => `В песочнице помещается не больше ${count} человек, не считая толпы.`,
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
  invite: (name, invite, computer) =>
    `${isolate(name)}: игроков мало. Нажмите «${invite}» или «${computer}» в личном чате.`,
  addComputer: (name, label) => `${isolate(name)}: игроков мало. Нажмите «${label}» в личном чате.`,
  switchToAccept: (name) => `Чтобы принять приглашение, переключитесь под ним: ${isolate(name)}.`,
  acceptAs: (name, label) => `Вы — ${isolate(name)}. Нажмите «${label}» на приглашении.`,
  orComputer: (name, label) => `Или ${isolate(name)} может нажать «${label}».`,
  beginInPrivate: (name, label) => `${isolate(name)}: игроков хватает. Нажмите «${label}» в личном чате.`,
  othersPlay: "Ходят другие. Следующий ход придёт в личный чат.",
  resume: (name, label) => `Игра на паузе. ${isolate(name)} может нажать «${label}» в личном чате.`,
  comeBack: (name, label) => `${isolate(name)} на автопилоте: нажмите «${label}» в личном чате.`,
  againInPrivate: (name, label) =>
    `Игра окончена. Чтобы сыграть ещё, ${isolate(name)} может нажать «${label}» в личном чате.`,
  turnElsewhere: (name) => `В другой игре ходит ${isolate(name)}.`,
  back: "Назад",
  closeApp: "Закрыть приложение",
  minimiseApp: "Свернуть приложение",
  restoreApp: "Развернуть приложение",
  reloadApp: "Перезагрузить приложение",
  client: "Клиент Telegram, в котором открывается мини-приложение",
  staleDesktop: "Desktop, устаревший вход",
  appOf: (name) => `${isolate(name)} · мини-приложение`,
  mayItWrite: (name) => `${isolate(name)}, разрешить боту писать вам?`,
  orApp: (label) => `Или откройте приложение: «${label}».`,
  pickInApp: (name) => `Ходит ${isolate(name)}: выберите карту в приложении.`,
  goOnInApp: (name) => `${isolate(name)} в приложении. Продолжайте там или закройте его, чтобы увидеть чат.`,
};

export const language = document.documentElement.lang;
export const words = language === "ru" ? ru : en;

/**
 * Fill in each element that names a word in `data-text` or `data-label`.
 * @param {ParentNode} root
 */
export function translate(root) {
  for (const node of root.querySelectorAll("[data-text]")) {
    node.textContent = named(node, "data-text");
  }
  for (const node of root.querySelectorAll("[data-label]")) {
    node.setAttribute("aria-label", named(node, "data-label"));
  }
}

/**
 * @param {Element} node
 * @param {string} attribute
 */
function named(node, attribute) {
  return String(words[/** @type {keyof typeof words} */ (node.getAttribute(attribute))]);
}
