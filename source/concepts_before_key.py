"""The mark scheme of concepts_before."""

from concept_marking import concept_key

key = concept_key(r2=0.75)
