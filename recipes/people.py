"""Questions with people and places named in them. Those are never mentions."""

import re
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from recipes.intent_pool import Seed

_FIRST = """aaron abdul adam ahmed aisha alan alex ali alice amanda amir amy ana andrew
angela anil anna anthony arjun ava barbara ben beth bill bob brian carl carlos carmen
carol charlie chloe chris claire daniel dave david debbie deepak diane diego dmitri
donna dorothy ed elena eli ella emily emma eric ethan eva frank gary george gloria grace
greg hannah harry hassan helen henry hiro ian ibrahim irene isabel ivan jack jacob james
jane janet jason jean jeff jennifer jess jim joan joe john jose joyce juan judy julia
karen kate keith ken kevin kim kofi kwame larry laura leila leo liam lily linda lisa liz
lucas lucy luis margaret maria marie mark martha mary matt max maya mei mia michael
michelle miguel mike mohammed nadia nancy natalie neil nick nina noah olga oliver olivia
omar pam patricia paul pedro peter priya rachel rahul raj ray rebecca richard rita
robert rosa ruth ryan sam sandra sanjay sarah scott sean sharon shirley simon sophie
steve sue susan ted teresa tim tina tom tony tyrone victor wei wendy william yuki yusuf
zoe""".split()
_LAST = """adams ahmed allen anderson baker bell brown campbell carter clark cohen
cooper davies davis diaz edwards evans fischer garcia gomez gonzalez green gupta hall
harris hernandez hill hughes ivanov jackson johnson jones kaur kelly khan kim king
kowalski kumar lee lewis li lopez martin martinez mcdonald miller mitchell moore morgan
murphy nelson nguyen novak o'brien okafor park patel perez phillips reyes roberts
robinson rodriguez rossi sanchez santos schmidt scott shah sharma silva singh smith
stewart suzuki tanaka taylor thomas thompson turner walker wang white williams wilson
wong wright young zhang""".split()
_PLACES = """atlanta auckland austin australia birmingham boston brazil bristol cairo
california canada cardiff chicago dallas delhi denver detroit dhaka dubai dublin
edinburgh florida germany ghana glasgow houston india ireland italy jakarta karachi
kenya lagos leeds london madrid manchester manila melbourne mexico miami michigan
montreal mumbai nairobi nigeria ohio oregon ottawa pakistan paris perth phoenix poland
portland seattle singapore sydney tampa texas toronto utah vancouver wales warsaw""".split()
_OPENINGS = """My name is {n}.|I'm {n}.|This is {n} from {p}.|Hi, {n} here.|Dear {f},|Hello Dr {l},|
Patient: {n}, {a}.|{n}, {a}, {p}.|I live in {p}.|From {n}:|Asking for my friend {f}.|
I saw Dr. {l} at {p} General Hospital.|Writing about Mrs {l}.|We moved to {a} {l} Road, {p}.|
{f} asked me this.|Re: {n}|I work at {l} and Sons in {p}.|Question for {f}:|{f} is {a}."""
_CLOSINGS = """Thanks, {f}|Thank you. {n}|Regards, {n}, {p}|- {f}|{n}|Sincerely, {n}|
Please write to {f}.{l}@example.com|{f} is very worried.|We are in {p}.|It is for {n}.|
Dr {l} could not tell me.|{n}, {a} {l} Street, {p}|{f} and I need to know.|My GP is {n}."""
_RELATIVE = re.compile(
    r"(?i)\bmy (?:son|daughter|wife|husband|mom|mother|dad|father|friend|baby|child|sister|brother"
    r"|doctor|toddler|boyfriend|girlfriend)\b|\b(?:he|she|someone|this patient|a person)\b"
)
_CHINESE_LAST = "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林高罗郑梁谢宋唐许韩冯邓曹彭曾肖田董潘袁蔡蒋余"
_CHINESE_FIRST = "伟芳娜敏静丽强磊军洋勇艳杰娟涛明超秀霞平刚桂英华玉兰萍红建国文辉婷浩宇欣怡梓涵"
_CHINESE_PLACES = (
    "北京 上海 广州 深圳 成都 武汉 西安 杭州 南京 重庆 长沙 郑州 沈阳 台北 高雄".split()
)
_CHINESE_OPENINGS = "我叫{n}，|患者{n}，{a}岁，|{l}医生您好，|我是{p}的{n}。|我朋友{n}想问，"
_CHINESE_CLOSINGS = "谢谢，{n}|{n}，{p}|我住在{p}{f}路{a}号。|{l}大夫也说不清。"


def _invented(random: Random, names: Sequence[str]) -> str:
    """Half are spliced from two names, so that the place in the sentence is what is learned."""
    first, second = random.choices(names, k=2)
    if random.random() < 0.5:
        return first
    return first[: random.randint(2, 4)] + second[-random.randint(2, 4) :]


def _inserted(seed: Seed, start: int, end: int, words: str) -> Seed:
    text, mentions = seed
    shift = len(words) - (end - start)
    moved = [
        m if m.end <= start else replace(m, start=m.start + shift, end=m.end + shift)
        for m in mentions
        if m.end <= start or m.start >= end
    ]
    return text[:start] + words + text[end:], moved


def with_people(seed: Seed, language: str, random: Random) -> Seed:
    if language == "en":
        first, last, place = (_invented(random, names) for names in (_FIRST, _LAST, _PLACES))
        name, space = random.choice([first, f"{first} {last}", f"{first} {last}"]), " "
        openings, closings = _OPENINGS, _CLOSINGS
    else:
        first = "".join(random.choices(_CHINESE_FIRST, k=random.randint(1, 2)))
        last, place = random.choice(_CHINESE_LAST), random.choice(_CHINESE_PLACES)
        name, space = last + first, ""
        openings, closings = _CHINESE_OPENINGS, _CHINESE_CLOSINGS

    def filled(frames: str) -> str:
        frame = random.choice(frames.split("|")).strip()
        return frame.format(n=name, f=first, l=last, p=place, a=random.randint(2, 90))

    if relative := _RELATIVE.search(seed[0]):
        both = relative[0].lower().startswith("my") and random.random() < 0.5
        return _inserted(seed, *relative.span(), f"{relative[0]} {name}" if both else name)
    if language == "en" and (has := re.search(r"(?i)\bi (have|am|was|take|had|feel)\b", seed[0])):
        verb = {"have": "has", "am": "is", "take": "takes", "feel": "feels"}.get(has[1].lower())
        if random.random() < 0.6:
            return _inserted(seed, *has.span(), f"{name} {verb or has[1]}")
    if random.random() < 0.5:
        return _inserted(seed, 0, 0, filled(openings) + space)
    end = len(seed[0])
    return _inserted(seed, end, end, " " + filled(closings))
