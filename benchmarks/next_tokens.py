"""Makes the sampling set's two data files: what a small open model expects after each of these prompts.

    pip install torch transformers
    python benchmarks/next_tokens.py

workings never runs this, and needs neither package. The set's README.md has the columns and the credit.
"""

import csv
from collections.abc import Callable
from pathlib import Path

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
FOLDER = Path(__file__).parent.parent / "problems" / "sampling"
TOP = 8
# The rest of the vocabulary is kept as counts of scores, in bands this wide.
BAND = 0.25

PROMPTS = {
    "sky": "After the rain, the sky turned",
    "france": "The capital of France is",
    "australia": "The largest city in Australia is",
    "planet": "The planet closest to the Sun is",
    "week": "The day after Monday is",
    "opposite": "The opposite of hot is",
    "bees": "Bees collect nectar and turn it into",
    "triangle": "A shape with three sides is called a",
    "tale": "Once upon a",
    "thanks": "Thank you very",
    "pepper": "Season the soup with salt and",
    "breakfast": "For breakfast I usually have a bowl of",
    "tea": "She poured herself a cup of",
    "oven": "Take the bread out of the",
    "market": "At the market we bought some fresh",
    "colour": "My favourite colour is",
    "pet": "The children wanted to adopt a",
    "zoo": "The first animal we saw at the zoo was a",
    "holiday": "Next summer we are going to",
    "weather": "Tomorrow the weather will be",
    "train": "The train was late because of a",
    "keys": "He looked everywhere for his",
    "door": "She opened the door and saw a",
    "forest": "Deep in the forest there lived a",
    "night": "It was a dark and",
    "sailor": "The old sailor stared at the",
    "music": "On Saturdays my brother plays the",
    "match": "In the last minute of the match, she scored a",
    "doctor": "The doctor told him to get more",
    "exam": "The night before the exam, I could not",
    "garden": "In spring the garden is full of",
    "library": "Please return the book to the",
    "letter": "I am writing to apply for the",
    "program": "The program crashed because it ran out of",
    "science": "The results of the experiment were",
    "average": "To find the mean, add the numbers and",
}
# No sheet has these, so practice can use them while the others are homework.
PRACTICE_PROMPTS = {
    "river": "The boat drifted slowly down the",
    "coat": "It was cold, so she put on her",
    "lunch": "For lunch he made a cheese",
    "farm": "On the farm they keep cows and",
    "window": "Through the window I could see the",
    "birthday": "For her birthday she was given a",
    "bus": "We waited an hour for the",
    "moon": "The astronauts landed safely on the",
    "paint": "He painted the front door",
    "beach": "At the beach the children built a",
    "phone": "My phone stopped working because the",
    "cake": "To make the cake, first mix the",
    "mountain": "From the top of the mountain you can see",
    "teacher": "The teacher asked the class to open their",
    "sport": "Her favourite sport is",
    "language": "I would like to learn to speak",
    "attic": "In the attic we found an old",
    "storm": "During the storm the wind blew down a",
    "job": "When I grow up I want to be a",
    "pocket": "He reached into his pocket and pulled out a",
    "museum": "The museum is famous for its collection of",
    "fruit": "The sweetest fruit of all is the",
    "morning": "The first thing I do in the morning is",
    "bird": "The bird built its nest in the",
    "meeting": "The meeting has been moved to",
    "computer": "To save the file, click on the",
    "winter": "In winter the lake is covered with",
    "king": "The king ordered his soldiers to",
    "shop": "The shop on the corner sells",
    "graph": "The graph shows a sharp rise in",
}


def measure(scores: torch.Tensor, spell: Callable[[list[int]], str]) -> dict[str, object]:
    scores, ids = scores.double().sort(descending=True)
    row: dict[str, object] = {}
    for rank in range(TOP):
        # In quotes, so that a token's leading space shows.
        row |= {f"token{rank + 1}": repr(spell([ids[rank]])), f"score{rank + 1}": f"{scores[rank]:.2f}"}
    row |= {"vocabulary": len(scores), "log_total": f"{scores.logsumexp(0):.2f}"}
    for temperature in (1, 2):
        shares = (scores / temperature).softmax(0)
        row[f"entropy_at_{temperature}"] = f"{-(shares * shares.log2()).sum():.3f}"
        row[f"k_at_{temperature}"] = int((shares.cumsum(0) < 0.9).sum()) + 1
    tail = scores[TOP:]
    bands = tail.split((tail // BAND).unique_consecutive(return_counts=True)[1].tolist())
    return row | {"tail": " ".join(f"{band.mean():.2f}x{len(band)}" for band in bands)}


def main() -> None:
    tokenizer = AutoTokenizer.from_pretrained(MODEL)
    model = AutoModelForCausalLM.from_pretrained(MODEL, dtype=torch.float32).eval()
    for file_name, prompts in (("scores.csv", PROMPTS), ("practice.csv", PRACTICE_PROMPTS)):
        rows = []
        for name, prompt in prompts.items():
            with torch.no_grad():
                scores = model(**tokenizer(prompt, return_tensors="pt")).logits[0, -1]
            rows.append({"name": name, "prompt": prompt} | measure(scores, tokenizer.decode))
        with (FOLDER / file_name).open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
            writer.writeheader()
            writer.writerows(rows)


if __name__ == "__main__":
    main()
