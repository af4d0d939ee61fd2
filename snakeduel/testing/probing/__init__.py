"""Finding out what an engine can play, before any law is judged.

`survey.py` asks in this order: whether the adapter is right (`adapter.py`), where the edges are
(`board.py`), and what habits and features the engine has (`habits.py` and `features.py`). They all
build their small games with `rig.py`, and `scripts.py` then adds games for the laws.
"""
