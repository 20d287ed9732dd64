"""Waves, and the dates of snapshots."""

from regesta.model.waves import Wave, WaveItem
from regesta.model.web import Retrieval
from regesta.store.layout import Field, Layout, Link
from regesta.store.mapping.common import ATTRIBUTED, NOTE, RECORD
from regesta.store.mapping.verdicts import Day

LAYOUTS = [
    Layout(
        Wave,
        ["rg:Wave"],
        {
            **ATTRIBUTED,
            **NOTE,
            "name": Field("rdfs:label"),
            "date": Day("rg:researchedOn"),
            "digest": Field("rg:waveDigest"),
        },
    ),
    Layout(
        WaveItem,
        ["rg:WaveItem"],
        {
            **RECORD,
            **NOTE,
            "wave": Link("rg:inWave"),
            "lane": Field("rg:lane"),
            "entry": Field("rg:waveEntry"),
            "claim": Link("rg:itemClaim"),
            "verdict": Link("rg:itemVerdict"),
            "quote": Field("rg:offeredQuote"),
        },
    ),
    Layout(
        Retrieval,
        ["rg:Retrieval"],
        {
            **RECORD,
            "text": Link("rg:retrievedText"),
            "url": Field("rg:retrievedFrom"),
            "at": Field("rg:retrievedAt"),
        },
    ),
]
