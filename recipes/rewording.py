"""Small edits that change what a text claims. A teacher labels the result, never a rule."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from random import Random


@dataclass(frozen=True)
class Rewording:
    space: str
    swaps: str  # Sets of words that can stand in one place, split by | and /.
    look_alikes: str
    frames: tuple[str, ...]
    links: tuple[str, ...]
    about_one: tuple[str, ...]
    about_two: tuple[str, ...]

    @cached_property
    def _swaps(self) -> tuple[re.Pattern[str], dict[str, list[str]]]:
        return self._table(self.swaps)

    @cached_property
    def _look_alikes(self) -> tuple[re.Pattern[str], dict[str, list[str]]]:
        return self._table(self.look_alikes)

    def _table(self, sets: str) -> tuple[re.Pattern[str], dict[str, list[str]]]:
        others = defaultdict(list)
        for words in (part.strip().split("/") for part in sets.split("|")):
            for word in words:
                others[word] += [other for other in words if other != word]
        pattern = "|".join(map(re.escape, sorted(others, key=len, reverse=True)))
        return re.compile(rf"\b(?:{pattern})\b" if self.space else pattern), others

    @staticmethod
    def _swap(
        text: str, table: tuple[re.Pattern[str], dict[str, list[str]]], random: Random
    ) -> str:
        pattern, others = table
        text = text.lower()
        if not (places := list(pattern.finditer(text))):
            return ""
        place = random.choice(places)
        return text[: place.start()] + random.choice(others[place[0]]) + text[place.end() :]

    def turned(self, text: str, random: Random) -> str:
        alike = self.look_alike(text, random) if random.random() < 0.4 else ""
        return alike or self._swap(text, self._swaps, random) or text

    def look_alike(self, text: str, random: Random) -> str:
        return self._swap(text, self._look_alikes, random)

    def framed(self, sentence: str, random: Random) -> str:
        return random.choice(self.frames).format(sentence.rstrip(".。"))

    def clause(self, sentence: str, random: Random) -> str:
        clauses = re.split(r"[,;:，；：]| (?:that|but|because|although|which|while) ", sentence)
        return random.choices(clauses, [len(clause) ** 2 + 1 for clause in clauses])[0].strip()

    def joined(self, first: str, second: str, random: Random) -> str:
        if random.random() < 0.5:
            first, second = second, first
        return random.choice(self.links).format(first.rstrip(".。"), second)


ENGLISH = Rewording(
    space=" ",
    swaps="""safe/dangerous/harmful/unsafe/harmless/risky | safer/riskier/more harmful/less harmful
    | good/bad | better/worse/no better | effective/useless/ineffective | more/less/no more
    | cause/prevent/cure/lead to/protect against/worsen/help/treat/trigger | fewer/more
    | causes/prevents/cures/does not cause/protects against/worsens/helps | caused/prevented
    | raise/lower/increase/reduce/not affect | raises/lowers/increases/reduces/has no effect on
    | increased/reduced/decreased/did not change/lowered/raised | higher/lower/similar | high/low
    | improve/worsen/harm | improved/worsened/did not improve | improves/worsens/fails to improve
    | can/cannot/may/is unlikely to | is/is not | are/are not | was/was not | were/were not
    | does/does not/doesn't | do/do not/don't | did/did not | will/won't | should/should not
    | no/some/strong/little | always/never/rarely/often | common/rare | likely/unlikely
    | take/avoid/stop | recommended/discouraged | benefit/harm | benefits/risks | true/false
    | shorten/prolong | longer/shorter | faster/slower | superior/inferior | confirmed/refuted
    | linked/not linked/unrelated | associated/not associated | necessary/unnecessary""",
    look_alikes="""vitamin a/vitamin d/vitamin e/vitamin k/vitamin b12/vitamin b6
    | hepatitis a/hepatitis b/hepatitis c/hepatitis e | type 1/type 2 | hdl/ldl | omega-3/omega-6
    | hypertension/hypotension | hyperthyroidism/hypothyroidism | hyperglycemia/hypoglycemia
    | hiv/hpv/hsv | osteoarthritis/osteoporosis/rheumatoid arthritis | children/adults/men/women
    | lung cancer/breast cancer/colon cancer/liver cancer | kidney/liver/heart/lung""",
    frames=(
        "It is a myth that {}.",
        "There is no evidence that {}.",
        "There is no doubt that {}.",
        "Many people believe that {}.",
        "Many people believe that {}, but they are wrong.",
        "The study aimed to find out whether {}.",
        "It is unclear whether {}.",
        "A large review found that {}.",
        '"{}," the lead author told reporters.',
        "Claims that {} have been debunked.",
        "Nobody seriously disputes that {}.",
        "Researchers were unable to show that {}.",
        "Contrary to popular belief, {}.",
        "{}, according to a study published last year.",
        "{}, although more research is needed.",
        "Is it true that {}?",
    ),
    links=("{}, but {}", "Although {}, {}", "{}, and {}", "{}. {}", "{}. However, {}", "{}; {}"),
    about_one=(
        "What is {}?",
        "What causes {}?",
        "What are the symptoms of {}?",
        "How is {} treated?",
        "How do doctors test for {}?",
        "How can I avoid getting {}?",
        "Who gets {}?",
        "What is the outlook with {}?",
        "What are the side effects of {}?",
        "Is {} safe?",
        "Is {} dangerous?",
        "Does {} work?",
        "Can {} be cured?",
        "Is {} inherited?",
        "Is {} contagious?",
        "Is {} common?",
        "Should people use {}?",
    ),
    about_two=(
        "Does {} cause {}?",
        "Can {} lead to {}?",
        "Does {} prevent {}?",
        "Does {} help with {}?",
        "Is {} a sign of {}?",
        "Does {} raise the risk of {}?",
        "Is {} better than {}?",
        "Is {} safer than {}?",
        "Is {} useless for {}?",
        "{} treats {}.",
        "{} has nothing to do with {}.",
    ),
)

CHINESE = Rewording(
    space="",
    swaps="""安全/危险/有害/无害 | 有效/无效/没用/有用 | 导致/预防/引起/治疗/加重/缓解/诱发
    | 好处/坏处
    | 增加/降低/减少/不影响/提高 | 升高/下降/没有变化 | 高于/低于/接近 | 优于/不如/劣于
    | 更好/更差
    | 可以/不可以/不宜 | 能/不能/无法/未必能 | 会/不会/并不会/可能会 | 需要/不需要/不必/必须
    | 没有/有 | 不是/是/并非 | 有关/无关 | 改善/恶化/未改善 | 常见/罕见 | 缩短/延长 | 应该/不应该
    | 明显/几乎不 | 建议/不建议 | 推荐/不推荐 | 证实/否定 | 有助于/无助于/不利于 | 容易/不易""",
    look_alikes="""维生素a/维生素d/维生素e/维生素k/维生素b12 | 甲肝/乙肝/丙肝 | 1型/2型 | 甲亢/甲减
    | 高血压/低血压/高血脂 | 高血糖/低血糖 | 肺癌/胃癌/肝癌/乳腺癌 | 儿童/成人/老人/孕妇 | 肝/肾""",
    frames=(
        "“{}”的说法纯属谣言。",
        "没有证据表明{}。",
        "毫无疑问，{}。",
        "很多人认为{}。",
        "很多人以为{}，其实不然。",
        "本研究旨在探讨是否{}。",
        "{}，这一点目前尚无定论。",
        "一项大型研究发现，{}。",
        "医生表示，{}。",
        "网传{}，专家已经辟谣。",
        "{}，这并不是谣言。",
        "{}，真的是这样吗？",
    ),
    links=("{}，但{}", "虽然{}，但是{}", "{}，而且{}", "{}。{}", "{}。不过，{}", "{}；{}"),
    about_one=(
        "{}是什么？",
        "{}是什么原因引起的？",
        "{}有哪些症状？",
        "{}怎么治疗？",
        "{}怎么预防？",
        "{}有什么副作用？",
        "{}安全吗？",
        "{}危险吗？",
        "{}有用吗？",
        "{}能治好吗？",
        "{}会传染吗？",
        "{}会遗传吗？",
    ),
    about_two=(
        "{}会导致{}吗？",
        "{}能预防{}吗？",
        "{}对{}有效吗？",
        "{}会增加{}的风险",
        "{}比{}更好吗？",
        "{}对{}是不是没用？",
        "{}可以治疗{}",
        "{}和{}没有关系",
    ),
)
