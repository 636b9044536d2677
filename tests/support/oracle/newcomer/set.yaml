format: 1
title: Problems as a newcomer writes them, with one formula to a part and no thought for rounding
