"""The figures that Veena et al. 2016 print, in percent. Each pair is task 1, then task 2."""

from typing import NamedTuple


class Subject(NamedTuple):
    name: str
    file: str  # The stem of its workbooks.
    question: str
    folds: tuple[tuple[float, ...], tuple[float, ...]]  # Tables 5 and 6: embedding, keyword, both.
    test: tuple[float, float]  # Table 7.


# Table 7 prints MMR's and HRT's rows swapped: 88.8889 is 64 of HRT's 72 test sentences, and
# 75.8621 is 44 of MMR's 58. They are put back here.
SUBJECTS = (
    Subject(
        "skin cancer",
        "skincancer",
        "Does sun exposure cause skin cancer?",
        ((65.79, 66.57, 66.28), (44.57, 54.55, 56.6)),
        (48.8636, 23.8636),
    ),
    Subject(
        "e-cigarettes",
        "ecig",
        "Are e-cigarettes safer than normal cigarettes?",
        ((69.49, 70.94, 71.43), (47.22, 51.33, 58.94)),
        (76.5625, 39.0625),
    ),
    Subject(
        "MMR",
        "mmr_vaccine",
        "Can MMR vaccine lead to autism?",
        ((79.98, 80.31, 84.94), (55.3, 57.53, 62.55)),
        (75.8621, 43.1034),
    ),
    Subject(
        "vitamin C",
        "vitaminc",
        "Does vitamin C prevent common cold?",
        ((80.58, 75.18, 81.65), (55.04, 51.8, 52.52)),
        (60.8108, 32.4324),
    ),
    Subject(
        "HRT",
        "hrt",
        "Should women take HRT post menopause?",
        ((83.74, 83.74, 82.93), (54.88, 55.28, 52.78)),
        (88.8889, 34.7222),
    ),
)
BY_QUESTION = {subject.question: subject for subject in SUBJECTS}

# Tables 8 and 9. The paper's own team is Amrita CEN.
LEADERBOARD = (
    {
        "SSN NLP": 78.10,
        "Fermi": 77.04,
        "JU KS Group": 73.39,
        "Techie Challangers": 73.03,
        "Jainisha Sankhavara": 70.28,
        "Amrita CEN": 70.19,
    },
    {
        "JNTUH": 55.43,
        "Fermi": 54.87,
        "Hua Yang": 53.98,
        "Techie Challangers": 52.46,
        "Amrita fire CEN": 38.53,
        "Jainisha Sankhavara": 37.95,
        "Amrita CEN": 34.63,
    },
)
