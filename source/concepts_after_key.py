"""The mark scheme of concepts_after."""

from concept_marking import concept_key

key = concept_key(r2=0.84)
