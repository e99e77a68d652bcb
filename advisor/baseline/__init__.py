"""Everything about an earlier run: baseline files, the comparison, and which findings are known.

A comparison goes through these modules, in the order of compare.py. Their rows can be those of
many cases, so they group by `profile` or `operator_id`. Only notes get the rows of one case.

| Module | Decides |
|---|---|
| match | which profiles form a pair, and which kernels of a pair form a row |
| renames | which operators pair up under different names |
| sides | what each row measured in the baseline and in the candidate |
| fused | which of that was waiting for peers |
| length | how many calls each row should have, given the length of the captures |
| noise | how large a slowdown each row can show |
| changes | each row's status and lost time |
| sums | whether small slowdowns add up |
| waiting | whether a device's communication or idle time grew |
| gone, notes, gpu_rates | what a reader must know, and what makes the verdict incomplete |
| records | what reports show of each row |

pandas groups, joins and sorts. Arithmetic on columns uses their arrays, which is much faster.
"""
